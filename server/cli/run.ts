import { existsSync, openAsBlob } from "node:fs";
import { mkdir, realpath, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { readConfig } from "../config";
import { failureSchema, type RunBrief, runStatusSchema } from "../runtime/events";
import { MANIFEST_PATH, manifestSchema, manifestText } from "../runtime/manifest";
import { SetupError } from "../setup-error";
import type { ApiClient } from "./api-client";
import { connect } from "./connect";
import { inputFrom, inputSchemaSchema } from "./input-options";
import { progressLine } from "./progress";
import { exitIfStuck, interrupted } from "./signals";
import { onUserPath, printable } from "./user-files";

interface RunOptions {
  out: string;
  goal?: string;
  input?: string[];
  planner?: string;
  skill?: string;
}

const created = z.object({ id: z.string() });
const pluginList = z.object({
  plugins: z.array(z.object({ name: z.string(), inputSchema: inputSchemaSchema })),
});
const outcome = z.object({
  status: runStatusSchema,
  error: failureSchema.nullable(),
  notes: z.array(z.string()),
});

const tell = (text: string) => console.error(printable(text));

/** Resolves with the exit code. */
export async function run(plugin: string, file: string, options: RunOptions): Promise<number> {
  if (!(await onUserPath(`read ${file}`, () => stat(file))).isFile())
    throw new SetupError(`Cannot read ${file}: it is not a file.`);
  await onUserPath(`make the folder ${options.out}`, () => mkdir(options.out, { recursive: true }));
  const { api, attend, close } = await connect(readConfig(process.env), tell);
  try {
    const id = await startRun(api, plugin, file, options);
    tell(`Run ${id}`);
    attend(id);
    interrupted()
      .then(exitIfStuck)
      .then(() => api.post(`/api/runs/${id}/cancel`, {}, created))
      .catch((error: Error) => tell(error.message));
    await follow(api, id);

    const { status, error, notes } = await api.get(`/api/runs/${id}`, outcome);
    for (const note of notes) tell(`Note: ${note}`);
    if (status !== "succeeded") tell(`The run ended as ${status}. ${error?.message ?? ""}`);
    if (status !== "succeeded" && existsSync(path.join(options.out, MANIFEST_PATH))) {
      tell(`${options.out} holds an earlier result, which was left as it is.`);
      return 1;
    }
    const written = `${(await download(api, id, options.out, file)).join(", ")} to ${options.out}`;
    tell(
      status === "succeeded"
        ? `Succeeded. Wrote ${written}. They are a draft until a person approves them.`
        : `Wrote the unverified ${written}.`,
    );
    return status === "succeeded" ? 0 : 1;
  } finally {
    await close();
  }
}

async function startRun(
  api: ApiClient,
  plugin: string,
  file: string,
  { input = [], goal, planner, skill }: RunOptions,
) {
  const { plugins } = await api.get("/api/plugins", pluginList);
  const schema = plugins.find(({ name }) => name === plugin)?.inputSchema;
  if (!schema)
    throw new SetupError(
      `There is no plugin "${plugin}". Choose from: ${plugins.map(({ name }) => name).join(", ")}.`,
    );
  const options = inputFrom(input, schema);
  const bytes = await onUserPath(`read ${file}`, () => openAsBlob(file));
  const upload = await api.post(`/api/files?name=${encodeURIComponent(path.basename(file))}`, bytes, created);
  return (
    await api.post(
      "/api/runs",
      { plugin, input: { ...options, file: upload.id }, goal, planner, skill, unattended: true },
      created,
    )
  ).id;
}

async function follow(api: ApiClient, runId: string): Promise<void> {
  let plan: RunBrief["plan"] = [];
  for await (const event of api.events(runId)) {
    if (event.type === "run.created") plan = event.data.plan;
    const line = progressLine(event, plan);
    if (line) tell(line);
  }
}

async function download(api: ApiClient, runId: string, folder: string, source: string): Promise<string[]> {
  const manifest = await api.get(`/api/runs/${runId}/documents`, manifestSchema);
  const names = [...manifest.documents.map((document) => document.path), MANIFEST_PATH];
  for (const file of names.map((name) => path.join(folder, name))) {
    if (existsSync(file) && (await realpath(file)) === (await realpath(source))) {
      throw new SetupError(
        `Writing ${file} would replace the source file. The run is stored; choose another --out.`,
      );
    }
  }
  for (const name of names) {
    const file = path.join(folder, name);
    const content =
      name === MANIFEST_PATH
        ? manifestText(manifest)
        : await api.bytes(`/api/runs/${runId}/documents/${name}`);
    await onUserPath(`write ${file}`, () =>
      mkdir(path.dirname(file), { recursive: true }).then(() => writeFile(file, content)),
    );
  }
  return names;
}
