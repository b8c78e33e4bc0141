// The package's `preinstall`. On Linux x64, onnxruntime-node's own install script goes on to download
// libraries for NVIDIA cards unless it finds them in place, and fails where it cannot reach NuGet.
// RunLens never loads them, and a package cannot pass that script a setting, so empty files stand in.
import { appendFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

try {
  const runtime = path.dirname(createRequire(import.meta.url).resolve("onnxruntime-node/package.json"));
  for (const provider of ["cuda", "shared", "tensorrt"]) {
    appendFileSync(path.join(runtime, `bin/napi-v6/linux/x64/libonnxruntime_providers_${provider}.so`), "");
  }
} catch {
  // The runtime is optional, and an install must not fail for want of it.
}
