package figrender;

/**
 * Every method of PlantUML that figrender takes over. {@link Patcher} reroutes each to its handler,
 * and refuses a jar that lacks one which is not optional.
 */
enum Hook {
    MEASURE("FileFormat", "getJavaDimension", Text::measure),
    DESCENT("StringBounderSvg", "getDescent", Text::descent),
    SPOT("klimt.drawing.svg.DriverCenteredCharacterSvg", "draw", Text::drawSpotLetter),
    DRAW_TEXT("klimt.drawing.svg.SvgGraphics", "text\\(.*;I\\)V", Text::checkCoverage),
    HOST_FONTS("klimt.font.FontStack", "getFonts", Text::refuseHostFonts),
    TOOLTIP("klimt.UGroup", "fix", Text::keepTooltip),
    WRAP("klimt.creole.Fission", "getSplitted", Wrapping::wrap),
    CUT("klimt.creole.legacy.AtomText", "getNeutrons", Wrapping::cut),

    FILE_OK("security.SFile", "isFileOk", Files::isAllowed),
    FILE_EXISTS("security.SFile", "exists", Files::exists),
    FILE_READABLE("security.SFile", "canRead", Files::isFile),
    FILE_IS_FOLDER("security.SFile", "isDirectory", Files::isFolder),
    FILE_PARENT("security.SFile", "getParentFolder", Files::parent),
    FILE_STREAM("security.SFile", "openFile", Files::open),
    FILE_READER("security.SFile", "openBufferedReader", Files::openReader),
    FILE_IMAGE("security.SFile", "readRasterImageFromFile", Files::readImage),
    FILE_TEST("tim.builtin.FileExists", "executeReturnFunction", Files::testFile),
    JSON_LOAD("tim.builtin.LoadJson", "executeReturnFunction", Files::loadJson),
    JSON_DEFAULT("tim.builtin.LoadJson", "getDefaultJson", Files::defaultJson),
    SKIN("style.StyleLoader", "loadSkin", Files::loadSkin),

    INCLUDE("tim.EaterInclude", "getWhat", Outside::selectAndMapInclude),
    INCLUDE_SUB("tim.EaterIncludesub", "getWhat", Outside::mapInclude),
    THEME("theme.ThemeUtils", "loadTheme", Outside::mapTheme),
    URL("security.SURL", "create\\(Ljava/lang/String;.*", Outside::refuseUrl),
    PROCESS("dot.ProcessRunner", "run\\(.*SFile;\\).*", Outside::runDot),
    RANDOM("tim.builtin.RandomFunction", "executeReturnFunction", Outside::refuseRandom),
    ENVIRONMENT("tim.builtin.Getenv", "executeReturnFunction", Outside::refuseEnvironment),
    FILE_DATE("tim.builtin.Filedate", "executeReturnFunction", Clock::fileDate),

    LINES("tim.TContext", "executeLines", Places::trackLines),
    LINE("tim.TContext", "executeOneLineSafe", Places::trackLine),
    EXPRESSION("tim.expression.TokenStack", "getResult", Places::trackExpression),
    COMMAND("core.AbstractDiagram", "executeCommand", Places::trackCommand),
    READER("preproc.ReadLineReader", "create\\(Ljava/io/Reader;Ljava/lang/String;\\).*",
            Places::nameReader),
    NESTED_READER("preproc.ReadLineReader", "create\\(Ljava/io/Reader;.*LineLocation;\\).*",
            Places::nameReader),

    DIAGRAM("PSystemBuilder", "createPSystem", Failures::checkDiagram),
    SWALLOWED("log.Logme", "error", Failures::swallowed),
    JSON_PARSE("json.Json", "parse\\(Ljava/lang/String;.*", Failures::noteJsonError),
    IMAGE("klimt.creole.atom.AtomImg", "create", Failures::checkImage),
    SPRITE("klimt.creole.legacy.StripeSimple", "addSprite", Failures::checkSprite),
    STEREOTYPE_SPRITE("stereo.Stereotype", "getSprite", Failures::checkStereotypeSprite),
    ICON("klimt.creole.legacy.StripeSimple", "addOpenIcon", Failures::checkIcon),
    EMOJI("klimt.creole.legacy.StripeSimple", "addEmoji", Failures::checkEmoji),
    ARROW("svek.SvekEdge", "solveLine", Failures::checkArrow),
    WARNING("skin.Pragma", "addWarning", Failures::noteWarning),
    EARLY_WARNING("preproc.PreprocessingArtifact", "addWarning", Failures::noteWarning),
    BANNER("core.DiagramChromeFactory", "addWarnings", Failures::reportBanner),

    FORMULA_SIZE("klimt.creole.atom.AtomMath", "calculateDimensionSlow", Formulas::measure),
    FORMULA_PLACE("klimt.creole.atom.AtomMath", "drawU", Repairs::drawOrTakeRoom),
    FORMULA("math.ScientificEquationSafe", "getSvg", Formulas::draw),

    // From here on, each mends a fault that a later PlantUML may have mended by other means.
    EMBEDDED("EmbeddedDiagram", "drawU", Repairs::drawOrTakeRoom),
    LABEL_NODE("statediagram.command.CommandLinkStateCommon", "generateTransitionNodeId",
            Repairs::nameLabelNode),
    LATEX_LINE("math.PSystemLatex", "doCommandLine", Formulas::joinLatexLines),
    MATH_LINE("math.PSystemMath", "doCommandLine", Formulas::joinMathLines),

    // Without one of these, some elements have no name.
    TEOZ_MESSAGE("sequencediagram.teoz.CommunicationTile", "drawU", Teoz::groupMessage),
    TEOZ_LOOP("sequencediagram.teoz.CommunicationTileSelf", "drawU", Teoz::groupMessage),
    TEOZ_OUTSIDE("sequencediagram.teoz.CommunicationExoTile", "drawU", Teoz::groupMessage),
    TEOZ_PARTICIPANT("sequencediagram.teoz.LivingSpace", "drawHead", Teoz::groupParticipant),

    // Without one of these, some words stay in the source's language.
    NAME("klimt.creole.legacy.CreoleParser", "createStripes", Words::name),
    NAME_IN_TOOLTIP("klimt.UGroup", "put", Words::tooltip),
    WEEKDAY("utils.I18nTimeData", "shortName\\(Ljava/time/DayOfWeek;.*", Words::weekday),
    MONTH("utils.I18nTimeData", "longName", Words::month),
    SHORT_MONTH("utils.I18nTimeData", "shortName\\(Ljava/time/Month;.*", Words::shortMonth),
    LIBRARY("preproc.Stdlib", "getPumlResource", Words::library);

    interface Handler {
        Object handle(Call call) throws Throwable;
    }

    /** Below PlantUML's own package. */
    final String type;
    /** A name, or a regular expression for name and descriptor where the name is not enough. */
    final String method;
    final Handler handler;

    Hook(String type, String method, Handler handler) {
        this.type = type;
        this.method = method;
        this.handler = handler;
    }

    boolean isOptional() {
        return compareTo(EMBEDDED) >= 0;
    }

    /** What the patched class calls the method's own body. */
    String originalName() {
        return "original$" + name();
    }
}
