#pragma once

#include "catalog/translator.hpp"
#include "producers/structure.hpp"

namespace figrender::plantuml {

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

    /// Takes in the names of one more file of the figure. Throws InputError, at the entry to blame.
    void add(const catalog::Original& original, const catalog::Messages& messages,
             const Structure& structure);

    /// By the name in the source.
    const std::map<std::string, Renaming>& renamings() const { return renamings_; }

private:
    void add_name(const std::string& name, const Renaming& renaming);

    const catalog::Translator& translator_;
    std::map<std::string, Renaming> renamings_;
    std::map<std::string, std::string> originals_; ///< The reverse.
};

} // namespace figrender::plantuml
