import { listAppFiles, readAppFile, writeAppFile } from './files.ts';
import { getPreferences, setPreference } from './preferences.ts';
import { queryDatabase } from './query-database.ts';
import { listSaves, restoreAppData, saveAppData } from './saves.ts';

export const APP_DATA_TOOLS = {
  list_app_files: listAppFiles,
  read_app_file: readAppFile,
  write_app_file: writeAppFile,
  get_preferences: getPreferences,
  set_preference: setPreference,
  query_database: queryDatabase,
  list_saves: listSaves,
  save_app_data: saveAppData,
  restore_app_data: restoreAppData,
};
