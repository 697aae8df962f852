use crate::terminal::{Detected, Environment};

/// Which characters a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Ascii,
    /// The few hundred characters of the Linux console's font, which has half blocks and no braille.
    Console,
    Unicode,
}

impl Charset {
    pub fn detect(environment: &Environment) -> Detected<Self> {
        let name = environment.first_set(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or("LANG");
        let locale = environment.get(name).unwrap_or_default();
        let reason = format!("{name} is \"{locale}\"");
        // `C` and `en_GB` name no encoding, which mostly means that nobody has chosen one.
        let encoding = locale.split('@').next().and_then(|locale| locale.split_once('.'));
        match encoding.map(|(_, encoding)| encoding.to_lowercase().replace('-', "")) {
            Some(encoding) if encoding != "utf8" => Detected::new(Self::Ascii, reason),
            _ if environment.is_linux_console() => {
                Detected::new(Self::Console, "the Linux console has no braille")
            }
            _ => Detected::new(Self::Unicode, reason),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Charset::*, *};

    #[test]
    fn the_charset_follows_the_locale_and_the_console() {
        for (variables, charset) in [
            ("", Unicode),
            ("LANG=C", Unicode),
            ("LANG=de_DE.utf8@euro", Unicode),
            ("LANG=ru_RU.KOI8-R", Ascii),
            ("LANG=ru_RU.KOI8-R LC_ALL=C.UTF-8", Unicode),
            ("LANG=C.UTF-8 LC_CTYPE=en_US.ISO-8859-1", Ascii),
            ("LANG=C.UTF-8 TERM=linux", Console),
        ] {
            let detected = Charset::detect(&Environment::parse(variables));
            assert_eq!(detected.value, charset, "{variables}");
        }
    }
}
