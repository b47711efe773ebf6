/** Each has the frame as its group. */
const FRAME_FORMS = [
  // A tombstone: "#00 pc 00707b0  /lib/libc.so (abort+156)"
  /^\s*(#\d+\s+pc\s.+)/,
  // Java, C#, JavaScript and GDScript: "at a.B.c(B.java:7)"
  /^\s*at:? (.+)/,
  // Dart: "#0   main (package:a/b.dart:7)"
  /^#\d+\s+(.+)/,
  // Unity's editor style: "Shop.Buy (System.Int32 id) (at Assets/Shop.cs:7)"
  /^([\w.+`<>[\]]+[.:][\w<>`]+ ?\(.*\))\s*$/,
  // Lua: "shop.lua:7: in function 'buy'"
  /^\s*(\S.*:\d+: in .+)/,
];

/** The stack frame that a log message is, if it is one. */
export function frameIn(message: string): string | undefined {
  const frame = FRAME_FORMS.map((form) => form.exec(message)?.[1]).find(Boolean);
  // IL2CPP ends every frame with a place that is all zeros.
  return frame
    ?.replace(/ \[0x0+\] in <0+>:0\s*$/, '')
    .replace(/\s+/g, ' ')
    .trim();
}
