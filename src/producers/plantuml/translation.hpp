#pragma once

#include "producers/plantuml/reading/added_words.hpp"
#include "producers/translation_checks.hpp"

namespace figrender::plantuml {

/// One figure in the language that is being drawn, across all the files that it includes. Unless
/// its source is a catalog, that changes nothing.
class Translation {
public:
    explicit Translation(const Task& task) : task_(task), names_(task.translator) {}

    /// `text`, which is that of the file at `path`, with its labels translated. Throws InputError.
    std::string translate(const std::string& path, const std::string& text);

    /// What PlantUML is to swap as it draws, from the files that have been translated so far.
    const Swaps& swaps() const { return swaps_; }

    /// Points a diagnostic at the swapped word whose translation holds `text`, if there is one.
    void blame_swap(Diagnostic& diagnostic, std::string_view text) const;

private:
    struct Argument {
        std::string file;
        const catalog::Message* message = nullptr;
    };

    void note_swaps(const catalog::Original& original, const catalog::Messages& messages);
    void keep_from_swapping(catalog::Label& label) const;
    void check_arguments(const catalog::Original& original, const catalog::Messages& messages);

    const Task& task_;
    NameCheck names_;
    Swaps swaps_;
    std::vector<const catalog::Message*> swapped_messages_;
    std::map<std::string, Argument> translated_arguments_; ///< By their text in the source.
};

} // namespace figrender::plantuml
