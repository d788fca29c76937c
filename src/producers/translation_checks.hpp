#pragma once

// A translation may change a figure's words and nothing else. All of this throws InputError, at the
// entry that is to blame.

#include "catalog/translator.hpp"
#include "producers/producer.hpp"
#include "producers/reader.hpp"

namespace figrender {

/// Two elements with one name would be one element, and one with two names would be two.
class NameCheck {
public:
    /// What an element is called once translated.
    struct Renaming {
        std::string name;
        std::string file;                          ///< The first that names it.
        const catalog::Message* message = nullptr; ///< Null if it keeps its name.
    };

    explicit NameCheck(const catalog::Translator& translator) : translator_(translator) {}

    /// Takes in the names that one more file of the figure has in `scope`.
    void add(const catalog::Original& original, const catalog::Messages& messages,
             const Structure& structure, std::size_t scope = 0);

    /// By the name in the source.
    const std::map<std::string, Renaming>& renamings() const { return renamings_; }

private:
    void add_name(const std::string& name, const Renaming& renaming);

    const catalog::Translator& translator_;
    std::map<std::string, Renaming> renamings_;
    std::map<std::string, std::string> originals_; ///< The reverse.
};

/// As Translator::splice, provided that the result still has `structure`. `hint` says how
/// to mend a translation that would change it.
std::string splice_keeping_structure(const Task& task, const catalog::Original& original,
                                     const catalog::Messages& messages, const Structure& structure,
                                     const std::string& hint);

/// The source's file in the language that is being drawn, with both checks.
std::string translated_source(const Task& task);

} // namespace figrender
