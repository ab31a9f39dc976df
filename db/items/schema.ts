import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Category } from '#core/sources/categories.ts';
import type { TopicId } from '#core/topics/topics.ts';

export const items = sqliteTable('items', {
  seq: integer().primaryKey(),
  id: text().notNull(),
  sourceId: text().notNull(),
  category: text().$type<Category>().notNull(),
  isPrivate: integer({ mode: 'boolean' }).notNull(),
  contentHash: text().notNull(),
  publishedAt: integer(),
  sortAt: integer().notNull(),
  firstSeenAt: integer().notNull(),
  updatedAt: integer().notNull(),
  ownRank: integer().notNull(),
  severityRank: integer().notNull(),
  dueDate: text(),
  topicMask: integer().notNull(),
  threatMask: integer().notNull(),
  sectorMask: integer().notNull(),
  quality: integer().notNull(),
  correlated: integer({ mode: 'boolean' }).notNull(),
  storySeq: integer(),
  topicScores: text({ mode: 'json' }).$type<Partial<Record<TopicId, number>>>().notNull(),
  techniques: text({ mode: 'json' }).$type<string[]>().notNull(),
  title: text().notNull(),
  link: text(),
  description: text().notNull(),
  cves: text({ mode: 'json' }).$type<string[]>().notNull(),
  extras: text({ mode: 'json' }).$type<Record<string, unknown>>().notNull(),
  body: text().notNull(),
});

export const itemWindows = sqliteTable('item_windows', {
  name: text().primaryKey(),
  span: integer(),
  startsAt: integer().notNull(),
});

export const itemTotals = sqliteTable('item_totals', {
  windowName: text().notNull(),
  grain: text().notNull(),
  sourceId: text().notNull(),
  isPrivate: integer().$type<0 | 1>().notNull(),
  severityRank: integer().notNull(),
  exploited: integer().$type<0 | 1>().notNull(),
  category: text().notNull(),
  topicMask: integer().notNull(),
  threatMask: integer().notNull(),
  sectorMask: integer().notNull(),
  total: integer().notNull(),
});
