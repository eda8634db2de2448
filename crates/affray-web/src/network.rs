//! The home network: where to listen, and the address by which other devices find the game.

use std::net::{IpAddr, Ipv4Addr};

pub(crate) struct Network {
    /// In small letters.
    pub hostname: Option<String>,
}

impl Network {
    /// A name under `.localhost` leads only to the computer that looks it up, so no port is opened for it.
    pub fn listening_address(&self) -> Ipv4Addr {
        match &self.hostname {
            Some(name) if name.ends_with(".localhost") => Ipv4Addr::LOCALHOST,
            _ => Ipv4Addr::UNSPECIFIED,
        }
    }

    pub fn url(&self, port: u16) -> Option<String> {
        let host = (self.hostname.clone()).or_else(|| Some(home_address()?.to_string()))?;
        Some(format!("http://{host}:{port}"))
    }
}

/// Home routers give out 192.168 and then 10; 172 is more often a container's or a tunnel's.
fn home_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable = interfaces.iter().filter(|interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    });
    let rank = |address: &Ipv4Addr| {
        [192, 10, 172]
            .iter()
            .position(|&first| address.is_private() && address.octets()[0] == first)
            .unwrap_or(3)
    };
    usable
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) => Some(address),
            IpAddr::V6(_) => None,
        })
        .min_by_key(rank)
}

#[test]
fn it_listens_at_every_address_unless_its_name_leads_only_here() {
    let address = |name: Option<&str>| {
        Network {
            hostname: name.map(String::from),
        }
        .listening_address()
    };
    assert!(address(None).is_unspecified());
    assert!(address(Some("den.local")).is_unspecified());
    assert!(address(Some("phone.localhost")).is_loopback());
}
