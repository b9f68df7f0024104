/* An edit changes one cycle through the forced link, and fills the room that this has left. Each loop that it
 * has closed is then merged with another strand across a face between them, or by a second, smaller cycle, or
 * else erased. The search for that goes round the loop both ways by turns, since the edit has most likely
 * left another strand near. */
#include "core/exact/builder/rewire.h"

/* A merging cycle's reach, and the work of looking for a merge, beside the reach of the edit. */
enum { LEAST_MERGING_REACH = 12, MERGING_REACH_SHARE = 20, FACE_WORK = 80, CYCLE_WORK = 20 };

bool rewirer_init(rewirer *r, walk *w) {
  r->walk = w;
  return strands_init(&r->strands, w) && cycles_init(&r->cycles, w) && grower_init(&r->grower, w);
}

void rewirer_free(rewirer *r, budget *b) {
  strands_free(&r->strands, b);
  cycles_free(&r->cycles, b);
  grower_free(&r->grower, b);
}

void rewire_take_back(rewirer *r, int32_t first) {
  walk_revert(r->walk, first);
  strands_follow(&r->strands, first);
  r->walk->changes = first;
}

typedef bool merger(rewirer *r, dart out, cycle_style style);

bool rewire_leads_away(rewirer *r, dart out) {
  int32_t beyond = face_ear_end(r->walk, out);
  return beyond && !strands_connected(&r->strands, dart_junction(out), beyond);
}

/* Keeps the changes from `first` on if they leave fewer loops. */
static bool keep_if_merged(rewirer *r, int32_t first) {
  int32_t loops = r->strands.loop_count;
  strands_follow(&r->strands, first);
  if (r->strands.loop_count < loops)
    return true;
  rewire_take_back(r, first);
  return false;
}

bool rewire_merge_by_face(rewirer *r, dart out, cycle_style style) {
  face f = face_between(r->walk, out);
  if (!f.corridors || f.gain < style.enough || !walk_has_room(r->walk, f.corridors) ||
      !rewire_leads_away(r, out))
    return false;
  face_cross(r->walk, f);
  return keep_if_merged(r, r->walk->changes - f.corridors);
}

bool rewire_merge(rewirer *r, dart out, cycle_style style) {
  int32_t first = r->walk->changes;
  if (strands_connected(&r->strands, dart_junction(out), network_neighbour(&r->walk->network, out)))
    return false;
  return cycles_change(&r->cycles, out, style) && keep_if_merged(r, first);
}

/* Tries the corridors that leave the loop, for about `work`. */
static bool merge(rewirer *r, dart closing, merger *by, cycle_style style, uint64_t work) {
  walk *w = r->walk;
  dart front = closing, other_front = network_far(&w->network, closing);
  int32_t junctions = strands_size(&r->strands, dart_junction(closing));
  for (uint64_t end = w->budget->work + work;
       junctions-- && w->budget->work < end && budget_spend(w->budget, 6);) {
    dart next = walk_next(w, front);
    for (unsigned sides = walk_unlinked(w, dart_junction(next)); sides; sides &= sides - 1)
      if (by(r, dart_at(dart_junction(next), sides_first(sides)), style))
        return true;
    front = other_front;
    other_front = next;
  }
  return false;
}

bool rewire_erase(rewirer *r, dart p, int32_t least) {
  walk *w = r->walk;
  int32_t first = w->changes, junctions = strands_size(&r->strands, dart_junction(p));
  if (w->length - junctions < least || !walk_has_room(w, junctions))
    return false;
  while (junctions-- && budget_spend(w->budget, 1)) {
    if (!network_has_way(&w->network, p))
      return false;
    dart next = walk_next(w, p);
    walk_change(w, p);
    p = next;
  }
  strands_follow(&r->strands, first);
  return w->length >= least;
}

/* A merge that loses is sought only if there is a gain to pay for it. */
static bool remove_loop(rewirer *r, int32_t least, cycle_style style) {
  dart closing = r->strands.loops[r->strands.loop_count - 1];
  uint64_t reach = (uint64_t)style.reach;
  style.least = least - r->walk->length;
  style.enough = 0;
  style.reach = LEAST_MERGING_REACH + style.reach / MERGING_REACH_SHARE;
  return merge(r, closing, rewire_merge_by_face, style, FACE_WORK * reach) ||
         (style.least < 0 && merge(r, closing, rewire_merge, style, CYCLE_WORK * reach)) ||
         rewire_erase(r, closing, least);
}

void rewire_finish(rewirer *r, int32_t least, cycle_style style) {
  walk *w = r->walk;
  if (w->length < least) {
    walk_revert(w, 0);
    return;
  }
  strands_follow(&r->strands, 0);
  while (r->strands.loop_count && !w->budget->stopped)
    if (!remove_loop(r, least, style))
      rewire_take_back(r, 0);
}

void rewire(rewirer *r, dart forced, cycle_style style, int32_t slack) {
  walk *w = r->walk;
  int32_t least = w->length - slack;
  w->changes = 0;
  if (!cycles_change(&r->cycles, forced, style))
    return;
  grower_fill_nearby(&r->grower);
  style.kept = forced;
  rewire_finish(r, least, style);
}
