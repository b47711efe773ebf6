/** The scene that an import leaves where it cannot carry a recognition over. No screen is that scene. */
export const NOT_IMPORTED = 'not_imported';
