#pragma once

#include "producers/plantuml/name_check.hpp"
#include "producers/plantuml/reading/added_words.hpp"
#include "producers/translation_checks.hpp"

#include <cstdint>

namespace figrender::plantuml {

/// One figure in the language that is being drawn, across all the files that it includes. Unless
/// its source is a catalog, that changes nothing.
class Translation {
public:
    /// Only the first `most_entries` that it meets take the place of labels.
    explicit Translation(const Task& task, std::size_t most_entries = SIZE_MAX)
        : task_(task), most_entries_(most_entries), names_(task.translator) {}

    /// Those that have, in that order.
    const std::vector<const catalog::Message*>& entries() const { return entries_; }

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

    void limit(const catalog::Original& original, catalog::Messages& messages);
    void note_swaps(const catalog::Original& original, const catalog::Messages& messages);
    void keep_from_swapping(catalog::Label& label) const;
    void check_arguments(const catalog::Original& original, const catalog::Messages& messages);

    const Task& task_;
    std::size_t most_entries_;
    std::vector<const catalog::Message*> entries_;
    NameCheck names_;
    Swaps swaps_;
    std::vector<const catalog::Message*> swapped_messages_;
    std::map<std::string, Argument> translated_arguments_; ///< By their text in the source.
};

} // namespace figrender::plantuml
