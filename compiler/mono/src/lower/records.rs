//! Building and reading records. An optional field is stored as a `Try`.

use super::Lowering;
use crate::emit::Value;
use crate::types::Ty;
use roc_can::{Expr, ExprId, Field, Name};

impl Lowering<'_, '_> {
    /// The fields that an update keeps are read first, so that the new ones may be the original's last use.
    pub(super) fn record(&mut self, expr: ExprId, original: Option<Value>, fields: &[Field]) -> Option<Value> {
        let ty = self.type_of(expr);
        let indices: Vec<usize> = fields.iter().map(|field| self.field_index(ty, field.name) as usize).collect();
        let types = self.emit.field_types(ty, 0).to_vec();
        let mut parts: Vec<Option<Value>> = vec![None; types.len()];
        if let Some(original) = original {
            let mut kept = vec![true; parts.len()];
            indices.iter().for_each(|&index| kept[index] = false);
            self.at(expr);
            for index in (0..parts.len()).filter(|&index| kept[index]) {
                parts[index] = Some(self.emit.project(original, 0, index as u32));
            }
        }
        for (field, index) in fields.iter().zip(indices) {
            parts[index] = Some(self.stored(field.value, types[index])?);
        }
        self.at(expr);
        self.fill_defaults(ty, &mut parts);
        let parts: Vec<Value> =
            parts.into_iter().zip(types).map(|(part, ty)| part.unwrap_or_else(|| self.missing(ty))).collect();
        Some(self.construct(expr, 0, &parts))
    }

    fn stored(&mut self, given: ExprId, field: Ty) -> Option<Value> {
        if let Expr::Missing = self.module.exprs[given].kind {
            return Some(self.missing(field));
        }
        let value = self.value(given)?;
        let is_optional = self.emit.cx.typing.table.optional_content(field).is_some();
        Some(if is_optional { self.emit.tag(field, "Ok".into(), &[value]) } else { value })
    }

    fn missing(&mut self, field: Ty) -> Value {
        let error = self.emit.cx.typing.table.union(&[("MissingField".into(), &[])]);
        let error = self.emit.construct(error, 0, &[]);
        self.emit.tag(field, "Err".into(), &[error])
    }

    fn fill_defaults(&mut self, record: Ty, parts: &mut [Option<Value>]) {
        for (index, part) in parts.iter_mut().enumerate().filter(|(_, part)| part.is_none()) {
            *part = self.emit.default_of(record, index);
        }
    }

    pub(super) fn access(&mut self, expr: ExprId, record: ExprId, field: Name) -> Option<Value> {
        let record = self.value(record)?;
        let index = self.field_index(record.ty, field);
        self.at(expr);
        Some(self.emit.project(record, 0, index))
    }

    pub(super) fn field_index(&mut self, record: Ty, name: Name) -> u32 {
        self.emit.field_index(record, name).expect("a record has the fields that are used")
    }
}
