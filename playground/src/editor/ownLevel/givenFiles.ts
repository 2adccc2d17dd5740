/** A file that was dropped or picked. */
export interface GivenFile {
  readonly file: File;
  /** Its name, after those of any dropped folders that it is in. */
  readonly path: string;
}

export function withoutFolders(files: Iterable<File>): GivenFile[] {
  return [...files].map((file) => ({ file, path: `/${file.name}` }));
}

/** The dropped files, and those in dropped folders. Call it during the event, after which the browser hides them. */
export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : withoutFolders(file ? [file] : []);
  });
  return (await Promise.all(lists)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, path: entry.fullPath }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: GivenFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesIn(child)));
  }
}

/** The file at `path` from `main`, or else one of that name, since picked files come without their folders. */
export function findSideFile(files: readonly GivenFile[], main: GivenFile, path: string): File | undefined {
  const steps = main.path.split("/").slice(0, -1);
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  // Windows ignores case, and macOS stores an accent apart from its letter.
  const isSame = (a: string, b: string): boolean => a.normalize().toLowerCase() === b.normalize().toLowerCase();
  const exact = files.find((given) => isSame(given.path, steps.join("/")));
  return (exact ?? files.find(({ file }) => isSame(file.name, steps.at(-1) ?? "")))?.file;
}
