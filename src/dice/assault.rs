//! The six dice of Imperial Assault.

use crate::base::keywords;

keywords! {
    pub enum Die {
        Red = "red",
        Blue = "blue",
        Green = "green",
        Yellow = "yellow",
        Black = "black",
        White = "white",
    }
}
