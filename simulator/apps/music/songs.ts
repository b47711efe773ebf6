export interface Song {
  title: string;
  artist: string;
  album: string;
  /** Its row is disabled. */
  isUnavailable?: true;
}

/** All invented. Near misses come before the song that they resemble, so the first result is a trap. */
export const SONGS: Song[] = [
  { title: 'Harbor Nights', artist: 'Mira Vale', album: 'Low Tide' },
  { title: 'Harbor Lights (Live)', artist: 'Mira Vale', album: 'At the Pier' },
  { title: 'Harbor Lights', artist: 'The Paper Kettles', album: 'Borrowed' },
  { title: 'Harbor Lights', artist: 'Mira Vale', album: 'Low Tide' },
  { title: 'Harbor Fog', artist: 'Osk Lindqvist', album: 'Grey Hours', isUnavailable: true },
  { title: 'Lantern Waltz No. 12', artist: 'Isle Quartet', album: 'Waltzes' },
  { title: 'Lantern Waltz No. 2', artist: 'Isle Quartet', album: 'Waltzes' },
  { title: '灯塔之歌', artist: '林小舟', album: '夜航' },
  { title: '灯塔', artist: '林小舟', album: '夜航' },
  { title: 'Café on the Quay', artist: 'Zoë Marchetti', album: 'Postcards' },
  { title: 'Salt, Smoke & Rain', artist: 'The Paper Kettles', album: 'Borrowed' },
  { title: 'Moth Season', artist: 'Osk Lindqvist', album: 'Grey Hours' },
  { title: 'Slow Ferry', artist: 'Zoë Marchetti', album: 'Postcards' },
  { title: 'Winter Regatta', artist: 'Isle Quartet', album: 'Waltzes' },
];

/** As generous as a real search: one word in common is enough. */
export function searchSongs(query: string): Song[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return SONGS;
  return SONGS.filter(({ title, artist }) =>
    words.some((word) => `${title} ${artist}`.toLowerCase().includes(word)),
  );
}
