import { parentPort, workerData } from "node:worker_threads";
import { openEmbedder } from "../open";

const embedder = await openEmbedder(workerData);
const texts = Array.from({ length: 100 }, (_, number) => `The export of page ${number} is far too slow.`);
for (;;) parentPort.postMessage((await embedder.embed(texts)).data);
