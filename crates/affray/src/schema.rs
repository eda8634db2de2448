//! For types whose JSON is written by hand, and so cannot derive its schema.

/// Gives a type a schema: another type's, or one that is spelt out with the generator at hand.
macro_rules! described {
    ($type:ty as $name:literal = $shape:ty) => {
        $crate::schema::described!($type as $name, |generator| {
            <$shape as schemars::JsonSchema>::json_schema(generator)
        });
    };
    ($type:ty as $name:expr, |$generator:pat_param| $schema:expr) => {
        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}
pub(crate) use described;
