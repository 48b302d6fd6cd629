//! `holotable completions` and `holotable man`, both made from the same definitions as `--help`.

use super::args::Arguments;
use super::output;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use std::io;

const ENVIRONMENT: [(&str, &str); 4] = [
    ("HOLOTABLE_HOME", "One folder for settings, saves and data, in place of the platform's own folders."),
    ("HOLOTABLE_ASCII", "If set, draw with ASCII characters only."),
    ("HOLOTABLE_PORT", "The port to host on, in place of 2222."),
    ("NO_COLOR", "If set, draw without colour."),
];

const EXIT_STATUS: [(&str, &str); 3] =
    [("0", "Done."), ("1", "A command was refused, or a file is bad."), ("2", "Wrong usage.")];

pub fn completions(shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write, so it is kept away from a pipe that may close.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "holotable", &mut script);
    output::print(String::from_utf8_lossy(&script).lines())
}

/// One page for everything, since nothing installs a page for each subcommand.
pub fn man_page() -> io::Result<()> {
    let mut root = Arguments::command().disable_help_subcommand(true);
    root.build();
    let (man, mut page) = (Man::new(root.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut roff = Roff::new();
    roff.control("SH", ["EXAMPLES"]);
    examples(&mut roff, &root);
    roff.to_writer(&mut page)?;
    subcommands(&root, &mut page)?;
    glossary("ENVIRONMENT", &ENVIRONMENT).to_writer(&mut page)?;
    glossary("EXIT STATUS", &EXIT_STATUS).to_writer(&mut page)?;
    output::print(String::from_utf8_lossy(&page).lines())
}

fn subcommands(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let mut roff = Roff::new();
        roff.control("SH", [command.get_bin_name().unwrap_or_default().to_uppercase().as_str()]);
        roff.text([roman(command.get_about().map(ToString::to_string).unwrap_or_default())]);
        roff.control("PP", []);
        examples(&mut roff, command);
        roff.to_writer(page)?;
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        // Here they are parts of the subcommand's section.
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
        subcommands(command, page)?;
    }
    Ok(())
}

fn examples(roff: &mut Roff, command: &Command) {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    roff.control("nf", []);
    for example in help.lines().skip(1) {
        roff.text([roman(example.trim())]);
    }
    roff.control("fi", []);
}

fn glossary(title: &str, entries: &[(&str, &str)]) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", [title]);
    for (term, meaning) in entries {
        roff.control("TP", []).text([bold(*term)]).text([roman(*meaning)]);
    }
    roff
}
