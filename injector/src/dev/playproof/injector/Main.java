package dev.playproof.injector;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.LinkedHashMap;
import java.util.Map;

/** Touches the screen as its standard input says. injector/README.md gives the protocol. */
public final class Main {
    private static final int PROTOCOL_VERSION = 1;
    private static final int MAX_FINGERS = 10;

    private Main() {}

    public static void main(String[] args) {
        Hand hand;
        try {
            hand = new Hand(new Touchscreen());
        } catch (ReflectiveOperationException e) {
            say("error this Android has no input manager that can be reached: " + e);
            System.exit(1);
            return;
        }

        say("ready " + PROTOCOL_VERSION);
        try {
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                say(obey(line, hand));
            }
        } catch (IOException e) {
            // A terminal that has hung up fails a read, where a pipe would end.
        } finally {
            hand.letGo();
        }
        // Android's binder threads would keep the process alive.
        System.exit(0);
    }

    private static String obey(String line, Hand hand) {
        try {
            hand.place(parse(line));
            return "ok";
        } catch (IllegalArgumentException | Touchscreen.Refusal e) {
            return "error " + e.getMessage();
        }
    }

    /** Reads all of a line before any finger moves, so that a bad line changes nothing. */
    private static Map<Long, Hand.Point> parse(String line) {
        String[] words = line.trim().split(" +");
        if (!words[0].equals("touch") || words.length % 3 != 1) {
            throw new IllegalArgumentException("expected: touch [ID X Y]...");
        }
        Map<Long, Hand.Point> points = new LinkedHashMap<>();
        for (int at = 1; at < words.length; at += 3) {
            int x = Integer.parseInt(words[at + 1]);
            int y = Integer.parseInt(words[at + 2]);
            points.put(Long.parseLong(words[at]), new Hand.Point(x, y));
        }
        if (points.size() > MAX_FINGERS) {
            throw new IllegalArgumentException("more than " + MAX_FINGERS + " fingers");
        }
        return points;
    }

    private static void say(String line) {
        System.out.print(line.replace('\n', ' ') + "\n");
        System.out.flush();
    }
}
