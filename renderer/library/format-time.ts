import { usePreferences } from '../state/preferences.ts';

/** The time of day, with the date unless that is today. */
export function formatTime(isoTime: string): string {
  const date = new Date(isoTime);
  if (Number.isNaN(date.getTime())) return isoTime;
  const { language } = usePreferences.getState();
  const locale = navigator.language.startsWith(language) ? navigator.language : language;
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(locale, { ...day, hour: '2-digit', minute: '2-digit' });
}
