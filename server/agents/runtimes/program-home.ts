import { lstat, mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";

/** Whether a path, written with slashes, stays under the folder that it starts from. */
export const isInside = (file: string) => file.split("/").every((name) => !/^\.{0,2}$|[\\\0]/.test(name));

/**
 * An earlier turn may have left a link at any of these names, to lead our write out of the sandbox. So whatever
 * is in the way is removed, never followed. None of the run's programs may be running meanwhile.
 */
export async function writeHomeFiles(home: string, files: Record<string, string>): Promise<void> {
  for (const [file, content] of Object.entries(files)) {
    if (!isInside(file)) throw new Error(`${file} is not inside the home folder.`);
    let folder = home;
    for (const name of file.split("/").slice(0, -1)) {
      folder = path.join(folder, name);
      if ((await lstat(folder).catch(() => null))?.isDirectory()) continue;
      await rm(folder, { force: true });
      await mkdir(folder);
    }
    const target = path.join(home, file);
    await rm(target, { force: true, recursive: true });
    await writeFile(target, content, { flag: "wx", mode: 0o600 });
  }
}
