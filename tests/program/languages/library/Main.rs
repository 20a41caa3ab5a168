use std::io::{Read, Write};
use std::{collections::HashMap, fs, io, sync::mpsc, thread, time};

fn library() -> i32 {
    let mut text = String::new();
    fs::OpenOptions::new().read(true).write(true).open("data.txt").unwrap().read_to_string(&mut text).unwrap();
    assert!(fs::metadata("data.txt").unwrap().len() == 6 && fs::read_dir(".").unwrap().count() > 0);
    assert!(io::copy(&mut fs::File::open("data.txt").unwrap(), &mut io::stderr()).unwrap() == 6);
    assert!(time::UNIX_EPOCH.elapsed().is_ok() && thread::available_parallelism().is_ok());
    assert!(HashMap::from([(1, 2)])[&1] == 2);
    let (mut near, mut far) = std::os::unix::net::UnixStream::pair().unwrap();
    assert!(near.write(b"x").unwrap() == far.read(&mut [0]).unwrap());
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        thread::sleep(time::Duration::from_millis(1));
        sender.send(text.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum())
    });
    receiver.recv().unwrap()
}

fn main() {
    let mut word = String::new();
    io::stdin().read_line(&mut word).unwrap();
    match word.trim() {
        "process" => drop(std::process::Command::new("true").status()),
        "file" => fs::write("out.txt", "").unwrap(),
        "network" => drop(std::net::TcpListener::bind("127.0.0.1:0")),
        _ => (),
    }
    println!("{}", if word.trim() == "library" { library() } else { 7 });
}
