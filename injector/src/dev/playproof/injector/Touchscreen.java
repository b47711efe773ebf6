package dev.playproof.injector;

import android.os.SystemClock;
import android.view.InputDevice;
import android.view.InputEvent;
import android.view.MotionEvent;
import java.lang.reflect.Method;
import java.util.List;

/** Android's input manager, whose methods for injecting are hidden from the SDK. */
final class Touchscreen {
    /** Android did not take an event. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    /** Waiting for the app would stretch a gesture, and hang on a frozen game. */
    private static final int MODE_ASYNC = 0;

    private final Object manager;
    private final Method injectInputEvent;
    private long downTime;

    Touchscreen() throws ReflectiveOperationException {
        Class<?> type = managerClass();
        manager = type.getMethod("getInstance").invoke(null);
        injectInputEvent = type.getMethod("injectInputEvent", InputEvent.class, int.class);
    }

    /** Android 14 moved the methods to InputManagerGlobal. */
    private static Class<?> managerClass() throws ClassNotFoundException {
        try {
            return Class.forName("android.hardware.input.InputManagerGlobal");
        } catch (ClassNotFoundException e) {
            return Class.forName("android.hardware.input.InputManager");
        }
    }

    /** Every event carries all the fingers, and the time at which the first came down. */
    void inject(int action, List<Hand.Finger> fingers) throws Refusal {
        long now = SystemClock.uptimeMillis();
        if (action == MotionEvent.ACTION_DOWN) downTime = now;

        int count = fingers.size();
        MotionEvent.PointerProperties[] properties = new MotionEvent.PointerProperties[count];
        MotionEvent.PointerCoords[] coords = new MotionEvent.PointerCoords[count];
        for (int index = 0; index < count; index++) {
            Hand.Finger finger = fingers.get(index);
            properties[index] = new MotionEvent.PointerProperties();
            properties[index].id = finger.pointerId;
            properties[index].toolType = MotionEvent.TOOL_TYPE_FINGER;
            coords[index] = new MotionEvent.PointerCoords();
            coords[index].x = finger.point.x;
            coords[index].y = finger.point.y;
            coords[index].pressure = 1;
        }
        send(MotionEvent.obtain(
                downTime, now, action, count, properties, coords,
                /* metaState */ 0, /* buttonState */ 0, /* xPrecision */ 1, /* yPrecision */ 1,
                /* deviceId */ 0, /* edgeFlags */ 0, InputDevice.SOURCE_TOUCHSCREEN, /* flags */ 0));
    }

    private void send(MotionEvent event) throws Refusal {
        try {
            boolean isTaken = (Boolean) injectInputEvent.invoke(manager, event, MODE_ASYNC);
            if (!isTaken) throw new Refusal("Android refused the touch");
        } catch (ReflectiveOperationException e) {
            throw new Refusal(String.valueOf(e.getCause() == null ? e : e.getCause()));
        } finally {
            event.recycle();
        }
    }
}
