//! The browser board: a page, and the requests that it makes. The page holds no rules, and the server nothing
//! but the files of the user's folder.

mod assets;
mod balance;
mod books;
mod catalogue;
mod context;
mod describe;
mod drafts;
mod error;
mod files;
mod folder;
mod guard;
mod keeping;
mod language;
mod mate;
mod moves;
mod payload;
mod play;
mod record;
mod released;
mod review;
mod search;
mod setup;
mod training;
mod tree;
mod variants;
mod workers;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};

use crate::search::mate::STACK_BYTES;
pub(crate) use context::Context;
pub(crate) use folder::Folder;
pub(crate) use variants::Variants;
use workers::{LARGE, SMALL, Shared, Workers, immediate, quick, streaming};

fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/variants", quick(catalogue::list))
        .route("/api/variant", quick(describe::variant))
        .route("/api/sheet", quick(describe::sheet))
        .route("/api/position", quick(play::position))
        .route("/api/attempt", quick(play::attempt))
        .route("/api/setup", quick(setup::examine))
        .route("/api/spell", quick(released::spell))
        .route("/api/read", immediate(LARGE, released::read))
        .route("/api/write", quick(released::write))
        .route("/api/record/open", immediate(LARGE, files::open))
        .route("/api/record/list", streaming(LARGE, files::list))
        .route("/api/record/spell", immediate(LARGE, record::spell))
        .route("/api/record/write", immediate(LARGE, record::write))
        .route("/api/folder/list", quick(keeping::list))
        .route("/api/folder/read", immediate(SMALL, keeping::read))
        .route("/api/folder/write", immediate(LARGE, keeping::write))
        .route("/api/folder/rename", quick(keeping::rename))
        .route("/api/folder/delete", quick(keeping::delete))
        .route("/api/folder/restore", quick(keeping::restore))
        .route("/api/draft/cross", quick(drafts::cross))
        .route("/api/draft/survey", streaming(SMALL, drafts::survey))
        .route("/api/draft/import", quick(drafts::import))
        .route("/api/draft/start", quick(drafts::start))
        .route("/api/equipment", quick(books::fitting))
        .route("/api/book/moves", quick(books::look_up))
        .route("/api/book/make", streaming(LARGE, books::make))
        .route("/api/search", streaming(SMALL, search::search))
        .route("/api/draw", streaming(SMALL, search::draw))
        .route("/api/mate", streaming(SMALL, mate::mate))
        .route("/api/review", streaming(LARGE, review::review))
        .route("/api/puzzles", streaming(SMALL, review::puzzles))
        .route("/api/balance", streaming(SMALL, balance::report))
        .route("/api/train", streaming(SMALL, training::train))
}

/// A port on loopback that is ready to serve the board.
pub(crate) struct Server(TcpListener);

impl Server {
    /// Port 0 is any free one.
    pub fn bind(port: u16) -> io::Result<Server> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Server)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Serves until the process ends.
    pub fn run(self, context: Context) -> io::Result<()> {
        let workers = Workers::default();
        let router = routes()
            .fallback(get(assets::serve))
            .layer(middleware::from_fn(guard::guard))
            .with_state(Arc::new(Shared { context, workers }));
        self.0.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.0)?;
            // A search reports in small pieces, none of which should wait for the next.
            let listener = axum::serve::ListenerExt::tap_io(listener, |stream| {
                let _ = stream.set_nodelay(true);
            });
            axum::serve(listener, router).await
        })
    }
}
