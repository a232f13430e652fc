/* Horner's rule at every point, with and without dividing by each root that is found. */
#include "methods.h"

static coset_gf point_at(const study_finder *finder, unsigned index)
{
    return finder->support != NULL ? finder->support[index] : (coset_gf)index;
}

void study_eval(study_finder *finder, study_polynomial p)
{
    for (unsigned i = 0; i < finder->method.points; i++) {
        const coset_gf x = point_at(finder, i);
        list_if_root(finder, x, study_evaluate(&finder->field, p, x));
    }
}

void study_eval_div(study_finder *finder, study_polynomial p)
{
    for (unsigned i = 0; i < finder->method.points && p.degree > 0; i++) {
        const coset_gf x = point_at(finder, i);
        if (study_evaluate(&finder->field, p, x) == 0) {
            finder->roots[finder->count++] = x;
            study_divide_by_root(&finder->field, &p, x);
        }
    }
}
