//! Isolume's compiler: scene XML and art in, a pack out.
