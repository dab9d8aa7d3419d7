//! The folder in which `komadai serve` keeps the user's work.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::serve::Server;

fn folder(server: &Server) -> PathBuf {
    server.parent.path().join("kept")
}

/// Writes a draft, and returns its name and revision.
fn write(
    server: &Server,
    stem: &str,
    writer: &str,
    revision: &Value,
    text: &str,
) -> (Value, Value) {
    let request = json!({ "stem": stem, "extension": "toml", "writer": writer, "revision": revision, "state": { "by": writer } });
    let (status, reply) = server.ask("folder/write", format!("{request}{text}"));
    assert_eq!(status, 200, "{reply}");
    (reply["name"].clone(), reply["revision"].clone())
}

/// A file's state and text.
fn read(server: &Server, name: &str) -> (Value, String) {
    let (_, reply) = server.post("folder/read", &json!({ "name": name }).to_string());
    let reply = std::io::read_to_string(reply).unwrap();
    let (head, text) = reply
        .split_once("\r\n\r\n")
        .unwrap()
        .1
        .split_once('\n')
        .unwrap();
    (
        serde_json::from_str::<Value>(head).unwrap()["state"].clone(),
        text.into(),
    )
}

#[test]
fn a_writer_replaces_only_what_it_has_seen() {
    let server = Server::start("shogi");
    let (_, first) = write(&server, "game", "a", &Value::Null, "1");
    // Its answer may have been lost, so a writer needs no revision for its own work.
    let (name, second) = write(&server, "game", "a", &Value::Null, "2");
    assert_eq!(name, "game.toml");
    assert_eq!(write(&server, "game", "b", &first, "3").0, "game (2).toml");
    assert_eq!(write(&server, "game", "c", &second, "4").0, "game.toml");
    assert_eq!(write(&server, "game", "a", &second, "5").0, "game (3).toml");
    assert_eq!(
        read(&server, "game.toml"),
        (json!({ "by": "c" }), "4".into())
    );

    fs::write(folder(&server).join("game.toml"), "by hand").unwrap();
    assert_eq!(
        write(&server, "game", "c", &Value::Null, "6").0,
        "game (4).toml"
    );
    assert_eq!(read(&server, "game.toml"), (Value::Null, "by hand".into()));
    let (status, _) = server.ask(
        "folder/rename",
        json!({ "name": "game (2).toml", "to": "game" }),
    );
    assert_eq!(
        (status, read(&server, "game.toml").1),
        (422, "by hand".into())
    );
}

#[test]
fn no_name_reaches_outside() {
    let server = Server::start("shogi");
    let outside = server.parent.path().join("outside.toml");
    fs::write(&outside, "private").unwrap();
    let long = "棋".repeat(300);
    for stem in [
        "../outside",
        "..\\outside",
        "",
        "..",
        ".komadai/lock",
        "a\0b",
        "NUL",
        &long,
    ] {
        let name = write(&server, stem, stem, &Value::Null, "new").0;
        assert!(
            folder(&server).join(name.as_str().unwrap()).is_file(),
            "{name}"
        );
    }
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut names = vec![
        "../outside.toml",
        outside.to_str().unwrap(),
        ".komadai/lock",
        "..",
        "",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder(&server).join("link.toml")).unwrap();
        assert_eq!(
            write(&server, "link", "a", &Value::Null, "new").0,
            "link (2).toml"
        );
        names.push("link.toml");
    }
    for name in names {
        for route in ["read", "rename", "delete", "restore"] {
            let (status, reply) = server.ask(
                &format!("folder/{route}"),
                json!({ "name": name, "to": "mine.toml" }),
            );
            assert_eq!(status, 422, "{route} {name}: {reply}");
        }
    }
    for extension in ["sh", "toml/../../outside.toml"] {
        let request = json!({ "stem": "a", "extension": extension, "writer": "a" });
        assert_eq!(server.ask("folder/write", request).0, 422, "{extension}");
    }
    assert_eq!(fs::read_to_string(outside).unwrap(), "private");
    assert_eq!(fs::read_dir(server.parent.path()).unwrap().count(), 2);
}

#[test]
fn a_file_of_a_newer_release_is_refused_and_left_alone() {
    let server = Server::start("shogi");
    write(&server, "game", "a", &Value::Null, "old");
    fs::write(
        folder(&server).join(".komadai/game.toml.json"),
        r#"{ "format": 2 }"#,
    )
    .unwrap();
    let (_, reply) = server.ask("folder/read", json!({ "name": "game.toml" }));
    let message = reply["error"].as_str().unwrap();
    assert!(
        message.contains("format 2") && message.contains("format 1"),
        "{message}"
    );
    assert_eq!(
        write(&server, "game", "a", &Value::Null, "new").0,
        "game (2).toml"
    );
}
