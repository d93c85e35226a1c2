//! Checks the files that it is given, without building the back end.

use roc_load::{Disk, Options};

fn main() -> std::io::Result<()> {
    for path in std::env::args_os().skip(1) {
        let check = move || -> std::io::Result<()> {
            let loaded = roc_load::load(path.as_ref(), Options::new(&Disk))?;
            print!("{}", roc_report::render_all(&loaded.sources, &loaded.diagnostics, roc_report::Style::Plain));
            Ok(())
        };
        // A panic has printed its message, and the other files are still worth checking.
        std::thread::Builder::new().stack_size(1 << 30).spawn(check)?.join().unwrap_or(Ok(()))?;
    }
    Ok(())
}
