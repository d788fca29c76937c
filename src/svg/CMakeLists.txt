find_package(pugixml REQUIRED GLOBAL)
figrender_module(svg figrender_base pugixml::pugixml)
