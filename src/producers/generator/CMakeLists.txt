# A generator may write a spec.
figrender_module(generator figrender_spec)
