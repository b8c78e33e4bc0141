// Installs and builds whatever is missing or stale. With nothing to do, it prints nothing.
import { install } from "./install.mjs";

install();
await (await import("./bundles.mjs")).buildAll();
