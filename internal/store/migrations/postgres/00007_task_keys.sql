-- +goose Up

-- Progress has keys of a new form. An older errand would not find it, and would send changes again, so it must refuse this database.
SELECT 1;
