/** Some joints that are solved at once: (J M⁻¹ Jᵀ + γ) Δλ = target − J v − γ λ, over those of their rows that are direct. */
import { Body } from '../../dynamics/body';
import { List } from '../../memory/list';
import { create } from '../../memory/records';
import { firstAt, forgetFirst } from './articulation';
import { Envelope, put } from './envelope';
import { Joint, JointRow } from './joint';

@unmanaged
export class Cluster {
  /** Its range in the island's list of joints. */
  from: i32;
  to: i32;
  /** Whether it is a whole articulation, and no thread of one. */
  isWhole: bool;
  /** How many more times its set of direct rows may change in this solve. */
  changesLeft: i32;
  isFactored: bool;
  matrix: Envelope;
  /** The direct rows, each with its joint, and a number for each. */
  rows: List<JointRow>;
  owners: List<Joint>;
  solution: List<f64>;

  static create(): Cluster {
    const cluster = create<Cluster>();
    cluster.matrix = Envelope.create();
    cluster.rows = create<List<JointRow>>();
    cluster.owners = create<List<Joint>>();
    cluster.solution = create<List<f64>>();
    return cluster;
  }

  factor(joints: List<Joint>): void {
    this.matrix.clear();
    this.rows.clear();
    this.owners.clear();
    for (let i = this.from; i < this.to; i++) forgetFirst(joints.at(i));
    for (let i = this.from; i < this.to; i++) {
      const joint = joints.at(i);
      for (let k = 0; k < joint.rowCount; k++) if (joint.row(k).isDirect) this.addRow(joint, joint.row(k));
    }
    this.matrix.factor();
    this.solution.resize(this.rows.length);
    this.isFactored = true;
  }

  @inline addRow(joint: Joint, row: JointRow): void {
    const index = this.rows.length;
    const a = joint.a;
    const b = joint.b;
    const first = min(firstAt(a, index), firstAt(b, index));
    const entries = this.matrix.addRow(first);
    for (let j = first; j < index; j++) {
      const owner = this.owners.at(j);
      const other = this.rows.at(j);
      let entry: f64 = 0;
      if (owner.a === a) entry += linearPart(a, row, other) + row.angularA.dot(other.responseA);
      else if (owner.b === a) entry -= linearPart(a, row, other) + row.angularA.dot(other.responseB);
      if (owner.b === b) entry += linearPart(b, row, other) + row.angularB.dot(other.responseB);
      else if (owner.a === b) entry -= linearPart(b, row, other) + row.angularB.dot(other.responseA);
      put(entries, j, entry);
    }
    put(entries, index, row.inverseMass + row.softness);
    this.rows.push(row);
    this.owners.push(joint);
  }
}

/** @inline */
function linearPart(body: Body, row: JointRow, other: JointRow): f64 {
  return body.inverseMass * row.linear.dot(other.linear);
}
