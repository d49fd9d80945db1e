//! `zenrei mcp`: a built site as tools for an AI assistant, over standard input and output.
//!
//! Only the built site's files are read, so nothing is served that the site does not publish.
//! Standard output is the protocol's, and nothing here may print to it.

mod filters;
mod findings;
mod follow_ups;
mod incident;
mod paging;
mod records;
mod search;
mod server;
mod tool;

use super::site_arg::SiteArg;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use server::Server;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = "An assistant starts this command itself, and speaks MCP to it.")]
pub struct Args {
    #[command(flatten)]
    site: SiteArg,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let server = Server::new(args.site.location()?);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(serve(server));

    // A call may still be waiting for a host, and nobody is left to hear its answer.
    runtime.shutdown_background();
    outcome?;
    Ok(ExitCode::SUCCESS)
}

/// Ends when the input does.
async fn serve(server: Server) -> anyhow::Result<()> {
    match server.serve(rmcp::transport::stdio()).await {
        Ok(session) => {
            session.waiting().await?;
            Ok(())
        }
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
