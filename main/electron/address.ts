export const SCHEME = 'app';
export const PAGE_URL = `${SCHEME}://workbench/`;

/** The path of one of our own URLs. Node gives a custom scheme no origin to compare. */
export function ownPath(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}/` === PAGE_URL ? pathname : undefined;
}

export function isPage(url: string): boolean {
  return ownPath(url) === '/';
}
