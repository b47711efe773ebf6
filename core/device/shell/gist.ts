/** The line of a failure that tells most, without its stack trace. */
export function gistOf(text: string): string {
  const lines = text.split('\n').map((line) => line.trim());
  const telling = lines.find((line) => /Exception: |^Error: |Failure/.test(line));
  return (telling ?? lines.find(Boolean) ?? 'nothing').slice(0, 300);
}
