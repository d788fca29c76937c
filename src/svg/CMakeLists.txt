find_package(pugixml REQUIRED GLOBAL)
figrender_module(svg figrender_text pugixml::pugixml)
