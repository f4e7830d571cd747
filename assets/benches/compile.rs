//! How long large scenes and scripts take to compile, and in how much memory: `cargo bench -p isolume-assets`.

use std::error::Error;
use std::time::Instant;

use isolume_assets::Compiler;

/// Rooms of a floor, two walls (one with a door) and a crate, which is eight planes to a room.
fn town(planes: usize, cell: u32) -> String {
    let rooms = planes / 8;
    let mut xml = format!("<scene gridsize='{cell}' levelsize='{cell}'>");
    xml += "<head><light intensity='30'/></head><body>\n";
    for room in 0..rooms {
        let [x, y] = [room % rooms.isqrt(), room / rooms.isqrt()].map(|n| n * 256);
        let (at, crate_at) = (format!("x='{x}' y='{y}'"), format!("x='{}' y='{}'", x + 64, y + 96));
        xml += &format!(
            "<floor src='Stone' {at} width='256' height='256'/>
            <wall src='Brick' {at} size='256' height='96' direction='vertical'/>
            <wall src='Brick' {at} size='256' height='96'>
              <hole id='door{room}' u='40' width='40' height='70' src='Door'/>
            </wall>
            <box src='Crate' {crate_at} sizex='32' sizey='64' sizez='32'/>
            <light {crate_at} z='80' size='200' intensity='80' color='#{:06x}'/>\n",
            0x80_8080 | ((room * 0x1f_3b57) & 0xff_ffff)
        );
    }
    xml + "</body></scene>"
}

/// Scripts of so many lines: talk, options, conditions and commands, in nodes of 20.
fn story(lines: usize) -> String {
    let node = |n: usize| {
        format!(
            "title: Node{n}\n---\n<<declare $met{n} = false>>
            Maud: Is that you, for the {{visited_count(\"Node{n}\") + 1}}th time? #line:greet{n}
            <<if $met{n} and has(\"key\")>>\nWick: It is, and this is visit {n}.
            <<else>>\n<<give key>>\n<<endif>>
            -> Ask about [b]room {n}[/b]. <<once>>\n                Maud: Room {n} is damp.
            -> Wait. <<if dice(6) > {}>>\n                <<wait 0.5>>
            -> Leave.\n                <<fade out>>
            <<set $met{n} to true>>\nMaud: Mind the {n} steps.\nWick: I will.\n<<jump Node{}>>\n===\n",
            n % 6,
            n / 2
        )
    };
    (0..lines / 20).map(node).collect()
}

fn time_scripts() -> Result<(), Box<dyn Error>> {
    println!("\n| Lines of Yarn | Seconds, with a small scene | Pack |\n|---|---|---|");
    let folder = tempfile::tempdir()?;
    let scene = town(8, 32).replace("<head>", "<head><dialogue src='story.yarn'/><item id='key'/>");
    for lines in [5_000, 50_000] {
        let story = story(lines);
        std::fs::write(folder.path().join("story.yarn"), &story)?;
        let compiler = Compiler::new().scene_xml(folder.path().join("town.xml"), &scene);
        let start = Instant::now();
        let kilobytes = compiler.placeholders(true).compile()?.bytes().len() >> 10;
        let seconds = start.elapsed().as_secs_f64();
        println!("| {} | {seconds:.2} | {kilobytes} KB |", story.lines().count());
    }
    Ok(())
}

/// The most memory that this process has held, where the system tells.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MB", kilobytes >> 10))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Planes | Grid size | Seconds | Peak memory | Pack |\n|---|---|---|---|---|");
    for (planes, cell) in [(1_000, 32), (10_000, 32), (10_000, 1), (30_000, 32)] {
        let compiler = Compiler::new().scene_xml("town.xml", town(planes, cell)).placeholders(true);
        let start = Instant::now();
        let kilobytes = compiler.compile()?.bytes().len() >> 10;
        let seconds = start.elapsed().as_secs_f64();
        let memory = peak_memory().unwrap_or_else(|| "unknown".into());
        println!("| {planes} | {cell} | {seconds:.2} | {memory} | {kilobytes} KB |");
    }
    time_scripts()
}
