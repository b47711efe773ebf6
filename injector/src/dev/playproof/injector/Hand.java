package dev.playproof.injector;

import android.view.MotionEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The fingers that are down. It turns each new placing of them into Android's motion events. */
final class Hand {
    static final class Point {
        final int x;
        final int y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static final class Finger {
        /** The caller's name for it, which can be any number. */
        final long name;
        /** Android's, which must be under 32. */
        final int pointerId;

        Point point;

        Finger(long name, int pointerId, Point point) {
            this.name = name;
            this.pointerId = pointerId;
            this.point = point;
        }
    }

    private final Touchscreen screen;
    /** In the order of their pointer ids, as a real panel reports them. */
    private final List<Finger> fingers = new ArrayList<>();

    Hand(Touchscreen screen) {
        this.screen = screen;
    }

    /** Lifts the fingers that are not named, moves those that are down, and lowers the rest. */
    void place(Map<Long, Point> points) throws Touchscreen.Refusal {
        for (int index = fingers.size() - 1; index >= 0; index--) {
            if (!points.containsKey(fingers.get(index).name)) lift(index);
        }
        move(points);
        for (Map.Entry<Long, Point> entry : points.entrySet()) {
            if (!isDown(entry.getKey())) lower(entry.getKey(), entry.getValue());
        }
    }

    /** Leaves no finger on the glass, which would spoil every later touch. */
    void letGo() {
        while (!fingers.isEmpty()) {
            try {
                lift(fingers.size() - 1);
            } catch (Touchscreen.Refusal e) {
                // Nobody is left to tell, and the other fingers must still lift.
            }
        }
    }

    private void lift(int index) throws Touchscreen.Refusal {
        try {
            send(MotionEvent.ACTION_UP, MotionEvent.ACTION_POINTER_UP, index);
        } finally {
            fingers.remove(index);
        }
    }

    private void move(Map<Long, Point> points) throws Touchscreen.Refusal {
        boolean hasMoved = false;
        for (Finger finger : fingers) {
            Point point = points.get(finger.name);
            hasMoved |= point.x != finger.point.x || point.y != finger.point.y;
            finger.point = point;
        }
        if (hasMoved) screen.inject(MotionEvent.ACTION_MOVE, fingers);
    }

    private void lower(long name, Point point) throws Touchscreen.Refusal {
        int free = 0;
        while (free < fingers.size() && fingers.get(free).pointerId == free) free++;
        fingers.add(free, new Finger(name, free, point));
        try {
            send(MotionEvent.ACTION_DOWN, MotionEvent.ACTION_POINTER_DOWN, free);
        } catch (Touchscreen.Refusal e) {
            fingers.remove(free);
            throw e;
        }
    }

    /** One finger of several is told by its place in the list, not by its id. */
    private void send(int alone, int oneOfSeveral, int index) throws Touchscreen.Refusal {
        int indexed = oneOfSeveral | index << MotionEvent.ACTION_POINTER_INDEX_SHIFT;
        screen.inject(fingers.size() == 1 ? alone : indexed, fingers);
    }

    private boolean isDown(long name) {
        for (Finger finger : fingers) {
            if (finger.name == name) return true;
        }
        return false;
    }
}
