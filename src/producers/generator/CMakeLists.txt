# A generator writes SVG or a spec.
figrender_module(generator figrender_drawn figrender_spec)
