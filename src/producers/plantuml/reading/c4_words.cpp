// The words that C4-PlantUML draws of its own accord, and the calls that make it draw them.

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/plantuml/reading/added_words.hpp"
#include "producers/plantuml/reading/scanner.hpp"

namespace figrender::plantuml {
namespace {

/// Each expression finds what a source must hold for the word to be drawn; "" finds nothing.
struct C4Word {
    const char* text;
    const char* in_legend;            ///< That of SHOW_LEGEND, which lists what is used.
    const char* in_fixed_legend = ""; ///< That of LAYOUT_WITH_LEGEND, which lists a whole level.
    const char* anywhere = "";
};

constexpr const char* always = "^";
constexpr const char* container_level = R"(C4_(?!Context)|\b(?:Container|Component))";
constexpr const char* component_level = R"(C4_(?:Component|Dynamic|Sequence)|\bComponent)";

constexpr C4Word c4_vocabulary[] = {
    {"Legend", always, always},
    {"person", R"(\bPerson\()", always},
    {"system", R"(\bSystem(?:Db|Queue)?\()", always, R"(\bSystem_Boundary\()"},
    {"container", R"(\bContainer(?:Db|Queue)?\()", container_level, R"(\bContainer_Boundary\()"},
    {"component", R"(\bComponent(?:Db|Queue)?\()", component_level},
    {"node", R"(\b(?:Deployment_)?Node(?:_[LR])?\()"},
    {"external person", R"(\bPerson_Ext\()", always},
    {"external system", R"(\bSystem\w*_Ext\()", always},
    {"external container", R"(\bContainer\w*_Ext\()", container_level},
    {"external component", R"(\bComponent\w*_Ext\()", component_level},
    {"enterprise", "", "", R"(\bEnterprise_Boundary\()"},
    {"boundary", R"(\b(?:Boundary|AddBoundaryTag)\()"},
    {"enterprise boundary", R"(\bEnterprise_Boundary\()"},
    {"system boundary", R"(\bSystem_Boundary\()"},
    {"container boundary", R"(\bContainer_Boundary\()"},
    {"shadow", R"(\$shadowing\s*=\s*"?true)"},
    {"no shadow", R"(\$shadowing\s*=\s*"?false)"},
    {"box", R"(\bSharpCornerShape\()"},
    {"rounded box", R"(\bRoundedBoxShape\()"},
    {"eight sided", R"(\bEightSidedShape\()"},
    {"dotted", R"(\bDottedLine\()"},
    {"dashed", R"(\bDashedLine\()"},
    {"bold", R"(\bBoldLine\()"},
    {"solid", R"(\bSolidLine\()"},
    {"thickness", R"(\$(?:line|border)Thickness\b)"},
    {"last text color", R"(\bAddElementTag\((?!.*(?:legendText|fontColor)).*bgColor|)"
                        R"(\bAddRelTag\((?!.*(?:legendText|textColor)))"},
    {"last back color", R"(\bAddElementTag\((?!.*(?:legendText|bgColor)).*fontColor)"},
    {"last line color", R"(\bAddRelTag\((?!.*(?:legendText|lineColor)))"},
    {"last text and back color", R"(\bAddElementTag\((?!.*(?:legendText|fontColor|bgColor)))"},
    {"Property", "", "", R"(\bAddProperty\()"},
    {"Value", "", "", R"(\bAddProperty\()"},
    {"Warning:", "", "", R"(\bLAYOUT_AS_SKETCH\()"},
    {"Created for discussion, needs to be validated", "", "", R"(\bLAYOUT_AS_SKETCH\()"}};

} // namespace

catalog::Labels c4_words(std::string_view source, const std::string& language) {
    static const Pattern sign_of_c4(
        R"((?m)^[ \t]*(?:(SHOW_(?:DYNAMIC_|FLOATING_)?LEGEND)|(LAYOUT_WITH_LEGEND)|)"
        R"(LAYOUT_AS_SKETCH|AddProperty|(?:Enterprise|System|Container)_Boundary)\()");
    const std::string code = without_comments(source);
    const std::vector<Match> signs = sign_of_c4.find_all(code);
    // C4's own themes give all of these words in a language.
    if (signs.empty() || contains(code, "C4Language_"))
        return {};
    bool has_legend = false;
    bool has_fixed_legend = false;
    for (const Match& sign : signs) {
        has_legend |= !sign[1].empty();
        has_fixed_legend |= !sign[2].empty();
    }
    const auto finds = [&](const std::string& expression) {
        return !expression.empty() && Pattern(expression).find(code);
    };

    catalog::Labels labels;
    for (const C4Word& word : c4_vocabulary) {
        labels.push_back(added_word(c4_context.text(), word.text));
        if (language == "en" || language.starts_with("en-"))
            labels.back().usual_translation = word.text;
        const bool is_drawn = finds(word.anywhere) || (has_legend && finds(word.in_legend)) ||
                              (has_fixed_legend && finds(word.in_fixed_legend));
        if (!is_drawn)
            labels.back().asked = catalog::Label::Asked::never;
    }
    return labels;
}

std::string translate_c4(std::string_view library, const Swaps& translations) {
    // The default of a variable, a heading of the table of properties, or a row of a fixed legend.
    static const Pattern word(
        R"re((?m)^!\$\w*(?:LEGEND|BOUNDARY_TYPE|SKETCH_FOOTER)\w*\s*\?=\s*"([^"]+?)(?:, )?"|)re"
        R"re((?<=^SetPropertyHeader\("|^SetPropertyHeader\("Property",")(\w+)|)re"
        R"(^\|<(?:color:\$LEGEND_TITLE|\$\w+_BG)_COLOR>[ *]*([A-Za-z ]+?)[ *]*[<|])");
    const auto first = translations.lower_bound({c4_context.text(), ""});
    if (first == translations.end() || c4_context != first->first.first)
        return std::string(library);
    return word.replace_in(library, [&](const Match& match) {
        std::string whole(match[0]);
        const std::string_view text = match.first_group();
        const auto found = translations.find({c4_context.text(), std::string(text)});
        return found == translations.end()
                   ? whole
                   : whole.replace(start_in(match[0], text), text.size(), found->second);
    });
}

} // namespace figrender::plantuml
