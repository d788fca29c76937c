figrender_module(css figrender_svg)
