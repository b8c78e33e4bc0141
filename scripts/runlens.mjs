// The `runlens` command in a checkout. It runs in this process, so that signals reach the server itself.
const script = process.env.npm_lifecycle_event;

// npm passes a signal to its shell, and some shells, such as Debian's, end without passing it on.
if (script === "runlens" || script === "start") {
  const shell = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 500).unref();
}

await import("./build.mjs");
// npm moves to the checkout, but paths on the command line mean where the user is.
if (script === "runlens") process.chdir(process.env.INIT_CWD ?? ".");
await import(new URL("../dist/cli.js", import.meta.url).href);
