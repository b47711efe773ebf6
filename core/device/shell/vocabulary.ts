// The fixed lists that slots take their words from.

/** Those that an app asks its user for. The shell can also grant ones that control the phone. */
export const RUNTIME_PERMISSIONS = `
  ACCEPT_HANDOVER ACCESS_BACKGROUND_LOCATION ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION
  ACCESS_MEDIA_LOCATION ACTIVITY_RECOGNITION ANSWER_PHONE_CALLS BLUETOOTH_ADVERTISE
  BLUETOOTH_CONNECT BLUETOOTH_SCAN BODY_SENSORS BODY_SENSORS_BACKGROUND CALL_PHONE CAMERA
  GET_ACCOUNTS NEARBY_WIFI_DEVICES POST_NOTIFICATIONS READ_CALENDAR READ_CALL_LOG READ_CONTACTS
  READ_EXTERNAL_STORAGE READ_MEDIA_AUDIO READ_MEDIA_IMAGES READ_MEDIA_VIDEO
  READ_MEDIA_VISUAL_USER_SELECTED READ_PHONE_NUMBERS READ_PHONE_STATE READ_SMS RECEIVE_MMS
  RECEIVE_SMS RECORD_AUDIO SEND_SMS UWB_RANGING WRITE_CALENDAR WRITE_CALL_LOG WRITE_CONTACTS
  WRITE_EXTERNAL_STORAGE`
  .trim()
  .split(/\s+/);

export interface SettingRule {
  table: 'global' | 'system';
  least: number;
  most: number;
  isWhole: boolean;
}

const SCALE = { table: 'global', least: 0, most: 10, isWhole: false } as const;
const SWITCH = { table: 'system', least: 0, most: 1, isWhole: true } as const;

/** Each only changes how the screen looks or behaves, and lets nothing into the phone. */
export const SETTINGS = {
  window_animation_scale: SCALE,
  transition_animation_scale: SCALE,
  animator_duration_scale: SCALE,
  stay_on_while_plugged_in: { table: 'global', least: 0, most: 15, isWhole: true },
  accelerometer_rotation: SWITCH,
  user_rotation: { ...SWITCH, most: 3 },
  font_scale: { table: 'system', least: 0.5, most: 2, isWhole: false },
  screen_brightness: { ...SWITCH, least: 1, most: 255 },
  screen_brightness_mode: SWITCH,
  show_touches: SWITCH,
  pointer_location: SWITCH,
} satisfies Record<string, SettingRule>;
export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** The options of `am` for each type of extra. */
export const EXTRA_FLAGS = {
  string: '--es',
  boolean: '--ez',
  int: '--ei',
  long: '--el',
  float: '--ef',
} as const;
