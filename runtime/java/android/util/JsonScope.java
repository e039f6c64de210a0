package android.util;

/** Where a reader or a writer stands in the value that it has open. */
enum JsonScope { EMPTY_DOCUMENT, DOCUMENT, EMPTY_ARRAY, ARRAY, EMPTY_OBJECT, AFTER_NAME, OBJECT }
