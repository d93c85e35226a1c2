//! The pipeline and the engine that runs its product.
