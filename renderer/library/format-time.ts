import { usePreferences } from '../state/preferences.ts';

/** The time of day, with the date unless that is today. */
export function formatTime(isoTime: string): string {
  const date = new Date(isoTime);
  if (Number.isNaN(date.getTime())) return isoTime;

  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(userLocale(), { ...day, hour: '2-digit', minute: '2-digit' });
}

export function formatDay(isoTime: string): string {
  return new Date(isoTime).toLocaleDateString(userLocale(), { month: 'short', day: 'numeric' });
}

export function userLocale(): string {
  const { language } = usePreferences.getState();
  return navigator.language.startsWith(language) ? navigator.language : language;
}
