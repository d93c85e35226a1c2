## What the parts of a key are fed to.
Hasher :: Classic.Hash.TableHasher
