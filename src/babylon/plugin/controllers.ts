/** Character controllers, by the body that follows each. It stands alone so that the plugin need not load their class. */
export const controllers = new WeakMap<object, object>();
