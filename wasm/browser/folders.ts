import { blobFolder } from "./blob-folder.ts";
import { openOpfsFolder } from "./opfs-folder.ts";
import type { Folder } from "./storage.ts";

/** A folder on OPFS, or of Blobs where the browser refuses that. Some refuse only its files. */
export async function openFolderWithFiles(count: number) {
  const withFiles = async (folder: Folder) => {
    const files = await Promise.all(Array.from({ length: count }, () => folder.create()));
    return { folder, files };
  };
  return openOpfsFolder()
    .then(withFiles)
    .catch(() => withFiles(blobFolder));
}

export const openFolder = async () => (await openFolderWithFiles(1)).folder;
