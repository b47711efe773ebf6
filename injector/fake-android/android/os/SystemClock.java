package android.os;

/** Ticks once for each reading, so that a test can tell the events' times. */
public final class SystemClock {
    private static long now;

    public static long uptimeMillis() {
        return ++now;
    }
}
