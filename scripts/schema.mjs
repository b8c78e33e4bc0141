// Compares prisma/schema.prisma with what the migrations build, using Prisma's own engine as WebAssembly.
//   node scripts/schema.mjs        fails if they differ
//   node scripts/schema.mjs NAME   writes the difference as a new migration
import fs from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { filesIn, root } from "./toolchain.mjs";

/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(root, file), "utf8");

// The package's own entry imports the .wasm file, which Node 20 cannot do.
const wasm = fs.readFileSync(
  new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm")),
);
const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
Reflect.get(bindings, "__wbg_set_wasm")(instance.exports);
/** @type {() => void} */ (instance.exports.__wbindgen_start)();

const db = await PGlite.create();
for (const file of filesIn("prisma/migrations")
  .filter((name) => name.endsWith(".sql"))
  .sort())
  await db.exec(read(file));

const files = [{ path: "schema.prisma", content: read("prisma/schema.prisma") }];
const engine = await bindings.SchemaEngine.new(
  { datamodels: files.map((file) => [file.path, file.content]) },
  () => {},
  bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(db)),
);
const { exitCode, stdout: sql } = await engine.diff({
  from: { tag: "schemaDatasource", configDir: ".", files },
  to: { tag: "schemaDatamodel", files },
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});
await db.close();

const [name] = process.argv.slice(2);
if (exitCode === 0) {
  console.log("The migrations match the schema.");
} else if (name) {
  const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  fs.mkdirSync(path.join(root, folder));
  fs.writeFileSync(path.join(root, folder, "migration.sql"), sql ?? "");
  console.log(`Wrote ${folder}/migration.sql`);
} else {
  console.error(
    `The schema has changes that no migration makes. Run \`npm run migration -- NAME\`.\n\n${sql}`,
  );
  process.exitCode = 1;
}
