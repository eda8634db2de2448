//! How the built-in AI chooses. Choosing reads the battle and changes nothing but the dice.

mod rules;
