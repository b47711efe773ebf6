package android.view;

/** Keeps what it was made of, as a line of text. */
public final class MotionEvent extends InputEvent {
    public static final class PointerProperties {
        public int id;
        public int toolType;
    }

    public static final class PointerCoords {
        public float x;
        public float y;
        public float pressure;
    }

    private final StringBuilder text = new StringBuilder();

    public static MotionEvent obtain(
            long downTime, long eventTime, int action, int count,
            PointerProperties[] properties, PointerCoords[] coords,
            int metaState, int buttonState, float xPrecision, float yPrecision,
            int deviceId, int edgeFlags, int source, int flags) {
        MotionEvent event = new MotionEvent();
        event.text.append(String.format("source=%x down=%d action=%03x", source, downTime, action));
        for (int index = 0; index < count; index++) {
            PointerCoords at = coords[index];
            event.text.append(String.format(" %d:%.0f,%.0f", properties[index].id, at.x, at.y));
        }
        return event;
    }

    public void recycle() {}

    @Override
    public String toString() {
        return text.toString();
    }
}
