package figrender;

/** Gives sequence diagrams under `!pragma teoz` the named groups that the others have. */
final class Teoz {
    private Teoz() {}

    static Object groupMessage(Call call) {
        Object message = Jar.call(call.self, "getEvent");
        Object group = Jar.make("klimt.UGroup");
        put(group, "CLASS", "message");
        put(group, "DATA_PARTICIPANT_1", Jar.call(Jar.call(message, "getParticipant1"), "getUid"));
        put(group, "DATA_PARTICIPANT_2", Jar.call(Jar.call(message, "getParticipant2"), "getUid"));
        return drawIn(group, call);
    }

    /** A foot hangs from the top of its room. */
    static Object groupParticipant(Call call) {
        String maker =
                call.arguments[2].toString().equals("TOP") ? "groupTypeTail" : "groupTypeHead";
        Object pragma = Jar.call(Jar.get(call.self, "skinParam"), "getPragma");
        return drawIn(Jar.call(Jar.call(call.self, "getParticipant"), maker, pragma), call);
    }

    private static void put(Object group, String key, Object value) {
        Jar.call(group, "put", Jar.get(Jar.type("klimt.UGroupType"), key), value);
    }

    private static Object drawIn(Object group, Call call) {
        Object graphics = call.arguments[0];
        Jar.call(graphics, "startGroup", group);
        call.proceed();
        return Jar.call(graphics, "closeGroup");
    }
}
