//! Mangled commands and `:` lines.

use super::*;

#[test]
fn fuzz_commands() {
    fuzz(|setup, dice| {
        let mut table = Table::new(setup);
        for _ in 0..60 {
            let line = any_command(&table, Viewer::Everything, dice);
            for _ in 0..3 {
                drop(table.run(&mangled(&line, dice)));
            }
            drop(table.run(&line));
        }
        look(&table);
        assert_reloads(&table);
    });
}

#[test]
fn fuzz_the_command_line_and_its_completion() {
    fuzz(|setup, dice| {
        let (mut table, mut screen) = (Table::new(setup), Screen::game(setup, ""));
        for _ in 0..15 {
            let line = any_command(&table, Viewer::Everything, dice);
            drop(table.run(&line));
            let typed = if dice.random() { mangled(&line, dice) } else { line };
            screen.press("<esc><esc>:");
            let _ = screen.app.handle(&Event::Paste(typed));
            for _ in 0..dice.random_range(0..4) {
                let keys = ["<tab>", "<shift-tab>", "<left>", "<up>", "<backspace>", "<ctrl-w>", " ", ","];
                screen.press(keys.choose(dice).unwrap());
            }
            let (width, height) = *[(1, 1), (31, 9), (80, 24)].choose(dice).unwrap();
            screen.text(width, height);
            // The line may have become `quit`.
            let _ = screen.app.handle(&Event::Key(Key::Enter));
        }
    });
}
