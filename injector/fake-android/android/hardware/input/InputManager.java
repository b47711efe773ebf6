package android.hardware.input;

import android.view.InputEvent;

/** Prints each event on standard error. With -Ddenied=true it refuses, as some phones do. */
public final class InputManager {
    public static InputManager getInstance() {
        return new InputManager();
    }

    public boolean injectInputEvent(InputEvent event, int mode) {
        if (Boolean.getBoolean("denied")) throw new SecurityException("needs INJECT_EVENTS");
        System.err.println(event);
        return true;
    }
}
