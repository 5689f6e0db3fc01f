import type { Choice } from "../controls/fields.tsx";

/** The usual ones after UTF-8. A recipe may name any other. */
export const ENCODINGS: Choice<string>[] = [
  ["utf-16le", "UTF-16"],
  ["windows-1252", "Western (1252)"],
  ["windows-1250", "Central European (1250)"],
  ["windows-1251", "Cyrillic (1251)"],
  ["windows-1253", "Greek (1253)"],
  ["windows-1254", "Turkish (1254)"],
  ["windows-1255", "Hebrew (1255)"],
  ["windows-1256", "Arabic (1256)"],
  ["windows-1257", "Baltic (1257)"],
  ["windows-874", "Thai (874)"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["gb18030", "Chinese (GB18030)"],
  ["big5", "Chinese (Big5)"],
  ["euc-kr", "Korean (EUC-KR)"],
];
